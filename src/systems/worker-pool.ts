import type { Job } from '../components/job.ts'
import type { Sowing } from '../components/plots.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { TerrainError } from '../config/errors.ts'
import { claim, type Queue } from './jobs.ts'
import type { Product, Request } from './orders.ts'
import TerrainWorker from './worker.ts?worker&inline'

/** A second request waits in the worker, so that it never idles while the main thread draws. */
const REQUESTS_A_WORKER = 2
/** A worker counts as hung after this long without a reply, if the main thread has run this many passes to get one. */
const PATIENCE = { milliseconds: 10_000, passes: 60 }

/** A worker of the pool, and what it has been sent. */
interface Member {
  worker: Worker
  /** What it was last told of the terrain. */
  sowing: Sowing | null
  requests: { jobs: Job[]; source: object }[]
  silentSince: number
  silentPasses: number
}

export const defaultWorkerCount = (): number =>
  typeof Worker === 'undefined' ? 0 : Math.max(1, Math.min(4, navigator.hardwareConcurrency - 1))

/** Builds one terrain's pending jobs in workers. After any fault it stops for good, and hands its jobs back. */
export class WorkerPool {
  #members: Member[] = []
  /** As of the last pass. They are out of date once the terrain has another sowing, which any other land brings. */
  #queues: Queue[] = []

  constructor(
    readonly terrain: TerrainRecord,
    count: number,
  ) {
    terrain.disposers.add(() => this.#stop())
    try {
      for (let i = 0; i < count; i++) this.#startWorker()
    } catch (error) {
      this.#fail(`could not start (${error})`)
    }
  }

  get isWorking(): boolean {
    return this.#members.length > 0
  }

  #startWorker(): void {
    const member: Member = { worker: new TerrainWorker(), sowing: null, requests: [], silentSince: 0, silentPasses: 0 }
    member.worker.onmessage = ({ data }: MessageEvent<Product[]>) => this.#receive(member, data)
    member.worker.onerror = (event) => {
      event.preventDefault()
      this.#fail(`failed (${event.message ?? 'does the Content-Security-Policy allow worker-src blob:?'})`)
    }
    this.#members.push(member)
  }

  #receive(member: Member, products: Product[]): void {
    const request = member.requests.shift()
    // A job that was dropped, or whose config changed, no longer asks for this source.
    for (const [i, job] of request?.jobs.entries() ?? [])
      if (job.requested === request?.source) job.arrived = products[i]
    member.silentPasses = 0
    if (this.terrain.sowing === this.#queues.at(-1)?.source) this.#dispatch()
  }

  /** False if no job is waiting. */
  #giveWork(member: Member): boolean {
    const { sowing } = this.terrain
    for (const queue of this.#queues) {
      const { jobs: waiting, source, batch } = queue
      const jobs: Job[] = []
      for (let i = 0; i < waiting.length && jobs.length < batch; i++)
        if (claim(waiting[i], source)) jobs.push(waiting[i])
      if (jobs.length === 0) continue
      const request: Request = { order: queue.orderFor(jobs, this.terrain) }
      if (member.sowing?.land !== sowing.land) request.recipe = sowing.land.recipe
      if (member.sowing !== sowing) request.plantings = sowing.plantings
      member.sowing = sowing
      member.requests.push({ jobs, source })
      member.worker.postMessage(request)
      return true
    }
    return false
  }

  #dispatch(): void {
    for (let load = 0; load < REQUESTS_A_WORKER; load++) {
      for (const member of this.#members) if (member.requests.length <= load && !this.#giveWork(member)) return
    }
  }

  /** Call once a pass. */
  update(queues: Queue[]): void {
    const now = performance.now()
    this.#queues = queues
    for (const member of this.#members) {
      if (member.requests.length === 0) member.silentPasses = 0
      else if (member.silentPasses++ === 0) member.silentSince = now
      if (member.silentPasses > PATIENCE.passes && now - member.silentSince > PATIENCE.milliseconds) {
        this.#fail(`gave no answer for ${PATIENCE.milliseconds / 1000} s`)
        return
      }
    }
    this.#dispatch()
  }

  #stop(): void {
    for (const { worker, requests } of this.#members) {
      worker.onmessage = worker.onerror = null
      worker.terminate()
      for (const { jobs } of requests) for (const job of jobs) if (!job.arrived) job.requested = null
    }
    this.#members = []
  }

  #fail(what: string): void {
    this.#stop()
    this.terrain.options.onError(new TerrainError(`a terrain worker ${what}; generating on the main thread instead`))
  }
}
