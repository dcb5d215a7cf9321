import { playwright } from '@vitest/browser-playwright'
import { defineConfig, mergeConfig } from 'vitest/config'
import { chromiumPath, SOFTWARE } from './scripts/chromium.js'
import site from './vite.config.ts'

export default mergeConfig(
  site,
  defineConfig({
    // Found now, and not in mid-run, where each find reloads the page.
    optimizeDeps: {
      entries: ['test/browser/*.js', 'demos/*.ts'],
      include: ['@dimforge/rapier3d-compat', 'tweakpane', 'regl'],
    },
    test: {
      testTimeout: 180_000,
      projects: [
        { extends: true, test: { name: 'node', include: ['test/node/*.test.js'] } },
        {
          extends: true,
          test: {
            name: 'browser',
            include: ['test/browser/*.test.js'],
            fileParallelism: false,
            browser: {
              enabled: true,
              headless: true,
              screenshotFailures: false,
              provider: playwright({ launchOptions: { executablePath: chromiumPath(), args: SOFTWARE } }),
              instances: [{ browser: 'chromium' }],
            },
          },
        },
      ],
    },
  }),
)
