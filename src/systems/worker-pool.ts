import type { ChunkNode, TerrainRecord } from '../components/terrain-record.ts'
import { TerrainError } from '../config/errors.ts'
import type { Land } from '../land/land.ts'
import type { TileReply, TileRequest } from './tile-messages.ts'
import TileWorker from './tile-worker.ts?worker&inline'

/** A message costs the main thread about as much for several tiles as for one. */
const TILES_A_REQUEST = 4
/** A second request waits in the worker, so that it never idles while the main thread draws. */
const REQUESTS_A_WORKER = 2
/** A worker counts as hung after this long without a reply, if the main thread has run this many passes to get one. */
const PATIENCE = { milliseconds: 10_000, passes: 60 }

interface Hand {
  worker: Worker
  land: Land | null
  requests: { nodes: ChunkNode[]; land: Land }[]
  silentSince: number
  silentPasses: number
}

export const defaultWorkerCount = (): number =>
  typeof Worker === 'undefined' ? 0 : Math.max(1, Math.min(4, navigator.hardwareConcurrency - 1))

/** Builds one terrain's pending tiles in workers. After any fault it stops for good, and hands its jobs back. */
export class WorkerPool {
  #hands: Hand[] = []
  /** The land that `terrain.pending` was listed for. */
  #land: Land | null = null

  constructor(
    readonly terrain: TerrainRecord,
    count: number,
  ) {
    terrain.disposers.add(() => this.#stop())
    try {
      for (let i = 0; i < count; i++) this.#hire()
    } catch (error) {
      this.#fail(`could not start (${error})`)
    }
  }

  get isWorking(): boolean {
    return this.#hands.length > 0
  }

  #hire(): void {
    const hand: Hand = { worker: new TileWorker(), land: null, requests: [], silentSince: 0, silentPasses: 0 }
    hand.worker.onmessage = ({ data }: MessageEvent<TileReply>) => this.#receive(hand, data)
    hand.worker.onerror = (event) => {
      event.preventDefault()
      this.#fail(`failed (${event.message ?? 'does the Content-Security-Policy allow worker-src blob:?'})`)
    }
    this.#hands.push(hand)
  }

  #receive(hand: Hand, tiles: TileReply): void {
    const request = hand.requests.shift()
    // A node that was unloaded, or whose shape changed, no longer asks for this land.
    for (const [i, node] of request?.nodes.entries() ?? [])
      if (node.requested === request?.land) node.arrived = tiles[i]
    hand.silentPasses = 0
    this.#dispatch()
  }

  #dispatch(): void {
    const { pending, land } = this.terrain
    if (land !== this.#land) return
    let next = 0
    for (let load = 0; load < REQUESTS_A_WORKER; load++) {
      for (const hand of this.#hands) {
        if (hand.requests.length > load) continue
        const nodes: ChunkNode[] = []
        for (; next < pending.length && nodes.length < TILES_A_REQUEST; next++) {
          if (claim(pending[next], land)) nodes.push(pending[next])
        }
        if (nodes.length === 0) return
        const request: TileRequest = { squares: nodes.map(({ level, x, z }) => ({ level, x, z })) }
        if (hand.land !== land) request.recipe = land.recipe
        hand.land = land
        hand.requests.push({ nodes, land })
        hand.worker.postMessage(request)
      }
    }
  }

  /** Call once a pass. */
  update(): void {
    const now = performance.now()
    this.#land = this.terrain.land
    for (const hand of this.#hands) {
      if (hand.requests.length === 0) hand.silentPasses = 0
      else if (hand.silentPasses++ === 0) hand.silentSince = now
      if (hand.silentPasses > PATIENCE.passes && now - hand.silentSince > PATIENCE.milliseconds) {
        this.#fail(`gave no answer for ${PATIENCE.milliseconds / 1000} s`)
        return
      }
    }
    this.#dispatch()
  }

  #stop(): void {
    for (const { worker, requests } of this.#hands) {
      worker.onmessage = worker.onerror = null
      worker.terminate()
      for (const { nodes } of requests) for (const node of nodes) if (!node.arrived) node.requested = null
    }
    this.#hands = []
  }

  #fail(what: string): void {
    this.#stop()
    this.terrain.options.onError(new TerrainError(`a terrain worker ${what}; generating on the main thread instead`))
  }
}

/** Marks a node as being built from `land`. False if it already is. */
export function claim(node: ChunkNode, land: Land): boolean {
  if (node.requested === land) return false
  node.requested = land
  node.arrived = null
  return true
}
