import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync)

const findInstalled = () =>
  ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean) ??
  [chromium.executablePath()].find(existsSync)

function install() {
  const run = (command, ...args) =>
    execFileSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' })
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    console.log("No Chromium found. Installing Debian's package.")
    run('apt-get', 'update', '-qq')
    run('apt-get', 'install', '-y', '-qq', 'chromium')
  } else {
    console.log("No Chromium found. Downloading Playwright's.")
    run('npx', 'playwright', 'install', 'chromium')
  }
}

/** The browser that `CHROMIUM_PATH` names, or one on PATH, or else one that this installs. */
export function chromiumPath() {
  const named = process.env.CHROMIUM_PATH
  if (named && !existsSync(named)) throw new Error(`CHROMIUM_PATH is ${named}, and there is no such file`)
  if (!named && !findInstalled()) install()
  const path = named || findInstalled()
  if (!path) throw new Error('Chromium could not be installed; set CHROMIUM_PATH to a Chrome or Chromium executable')
  return path
}

/** Software rendering gives the same pixels on every machine. */
export const SOFTWARE = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
/** The machine's GPU where it has one. */
export const HARDWARE = ['--enable-gpu', '--ignore-gpu-blocklist', '--enable-unsafe-swiftshader']

export const launchChromium = (args) => chromium.launch({ executablePath: chromiumPath(), args })
