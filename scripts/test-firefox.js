// Runs the pixel tests in Firefox, on a virtual screen where there is no other. Arguments go to vitest.
import { spawnSync } from 'node:child_process'

const screen = process.platform === 'linux' && !process.env.DISPLAY ? ['xvfb-run', '-a'] : []
const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--mode', 'firefox']
const [command, ...args] = [...screen, ...vitest, ...process.argv.slice(2)]
const { status, error } = spawnSync(command, args, { stdio: 'inherit' })
if (error) console.error(`${command} did not start (${error.code}); on Debian, install xvfb, xauth and libgl1-mesa-dri`)
process.exitCode = status ?? 1
