import { build, preview } from 'vite'
import { HARDWARE, launchChromium } from './chromium.js'

/** Builds and serves the demos and the benchmark, and hands `use` a function that opens a page and awaits its report. */
export async function withSite(use) {
  await build({ logLevel: 'warn' })
  const server = await preview({ logLevel: 'warn' })
  const browser = await launchChromium(HARDWARE)
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } })
    page.setDefaultTimeout(0)
    page.on(
      'console',
      (message) => message.type() === 'log' && !message.text().startsWith('BJS') && console.log(message.text()),
    )
    await use(async (path) => {
      await page.goto(new URL(path, server.resolvedUrls.local[0]).href)
      await page.evaluate(() => window.report)
      return page
    })
  } finally {
    await browser.close()
    await server.close()
  }
}
