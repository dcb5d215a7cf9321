// Flies 1,000 km with edits in Chromium, and fails unless heap, entities and GPU objects stay level.
import { createServer } from 'vite'
import { launchChromium, SOFTWARE } from './chromium.js'

const [LEGS, KM_A_LEG] = [10, 100]
/** Caches and the undo history fill during these. */
const WARM_LEGS = 3
/** How far each may rise over its peak in the first legs. Those with leeway vary with the land. */
const LEEWAY = { heapMB: 1.1, entities: 1.15, highestId: 1.15, glObjects: 1, gpuMB: 1.1 }

const printRow = (cells) => console.log(cells.map((cell) => String(cell).padStart(13)).join(''))

async function fly(page) {
  const devtools = await page.context().newCDPSession(page)
  const rows = []
  for (let km = KM_A_LEG; km <= LEGS * KM_A_LEG; km += KM_A_LEG) {
    const { counts, levels } = await page.evaluate((km) => window.flyTo(km), km)
    // Array buffers are freed a collection late.
    for (let i = 0; i < 2; i++) await devtools.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage')
    const row = { km, ...counts, heapMB: (usedSize + backingStorageSize) / 1e6, ...levels }
    if (rows.push(row) === 1) printRow(Object.keys(row))
    printRow(Object.values(row).map((value) => +value.toFixed(1)))
  }
  return rows
}

const server = await createServer({
  logLevel: 'warn',
  cacheDir: 'node_modules/.vite/soak',
  optimizeDeps: { entries: ['test/soak/index.html'] },
  server: { hmr: false, watch: null },
})
await server.listen()
const browser = await launchChromium(SOFTWARE)
try {
  const page = await browser.newPage()
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))
  await page.goto(`${server.resolvedUrls.local[0]}test/soak/index.html`)
  const rows = await fly(page)
  for (const [key, leeway] of Object.entries(LEEWAY)) {
    const peak = (some) => Math.max(...some.map((row) => row[key]))
    const [early, late] = [peak(rows.slice(0, WARM_LEGS)), peak(rows.slice(WARM_LEGS))]
    if (!(late <= leeway * early)) faults.push(`${key} rose from ${early} to ${late}`)
  }
  console.log(faults.join('\n') || 'All level, and no edit lost.')
  process.exitCode = faults.length > 0 ? 1 : 0
} finally {
  await browser.close()
  await server.close()
}
