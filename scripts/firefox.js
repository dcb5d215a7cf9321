import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { defineBrowserProvider } from '@vitest/browser'
import puppeteer from 'puppeteer-core'

function firefoxPath() {
  const places = process.env.PATH.split(delimiter).flatMap((dir) => [join(dir, 'firefox-esr'), join(dir, 'firefox')])
  const path = process.env.FIREFOX_PATH || places.find(existsSync)
  if (!path) throw new Error('no Firefox found; install it, or set FIREFOX_PATH')
  return path
}

/** A vitest provider for the installed Firefox. Playwright drives only its own patched build. */
export const firefox = () =>
  defineBrowserProvider({
    name: 'firefox',
    providerFactory() {
      let browser
      return {
        name: 'firefox',
        supportsParallelism: false,
        getCommandsContext: () => ({}),
        async openPage(_, url) {
          // Headless, it has no WebGL2.
          browser ??= await puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath(), headless: false })
          console.log(await browser.version())
          await (await browser.newPage()).goto(url)
        },
        close: async () => browser?.close(),
      }
    },
  })
