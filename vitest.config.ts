import { playwright } from '@vitest/browser-playwright'
import { defineConfig, mergeConfig } from 'vitest/config'
import type { BrowserCommand } from 'vitest/node'
import { chromiumPath, SOFTWARE } from './scripts/chromium.js'
import { firefox } from './scripts/firefox.js'
import site from './vite.config.ts'

const heightBitsInNode: BrowserCommand<[string]> = async ({ project }, preset) =>
  (await project.import<{ heightBits(preset: string): unknown }>('/test/height-bits.js')).heightBits(preset)

const inBrowser = (browser: string, provider: unknown, files: string, name = browser) => ({
  extends: true,
  test: {
    name,
    include: [`test/browser/${files}.test.js`],
    fileParallelism: false,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider,
      commands: { heightBitsInNode },
      instances: [{ browser }],
    },
  },
})

const chromium = () => playwright({ launchOptions: { executablePath: chromiumPath(), args: SOFTWARE } })

export default defineConfig(({ mode }) =>
  mergeConfig(site, {
    // Found now, and not in mid-run, where each find reloads the page.
    optimizeDeps: {
      entries: ['test/browser/*.js', 'demos/*.ts'],
      include: ['@dimforge/rapier3d-compat', 'tweakpane', 'regl'],
    },
    test: {
      testTimeout: 180_000,
      projects:
        mode === 'firefox'
          ? [
              inBrowser('firefox', firefox(), '!(demos|sculpt)', 'gecko'),
              inBrowser('chromium', chromium(), 'engines', 'blink'),
            ]
          : [
              {
                extends: true,
                test: {
                  name: 'node',
                  maxWorkers: '100%',
                  sequence: { groupOrder: 1 },
                  include: ['test/node/*.test.js'],
                },
              },
              inBrowser('chromium', chromium(), '*', 'browser'),
            ],
    },
  }),
)
