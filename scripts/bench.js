// Runs the benchmark in headless Chromium. Arguments name suites; with none, all run.
import { withSite } from './site.js'

const suites = process.argv.slice(2)
await withSite((open) => open(`bench/index.html${suites.length > 0 ? `?suites=${suites}` : ''}`))
