import {
  $internal,
  addEntity,
  type EntityId,
  entityExists,
  hasComponent,
  type InternalWorld,
  noCommit,
  observe,
  onAdd,
  onGet,
  onRemove,
  onSet,
  query,
  setComponent,
  type World,
} from 'bitecs'
import { refuse, show, TerrainError } from '../config/errors.ts'

/** A bitecs component whose values are validated, frozen, and kept for each world. */
export interface Component<Value, Patch> {
  read(world: World, eid: EntityId): Value
  /** Replaces the top-level keys that `patch` names, and adds the component if the entity lacks it. */
  write(world: World, eid: EntityId, patch: Patch): void
}

interface Definition<Entry, Value> {
  name: string
  /** The entry after `patch`. It changes nothing if it throws. */
  update(entry: Entry | undefined, patch: unknown, world: World, eid: EntityId): Entry
  view(entry: Entry): Value
  /** Runs when an entity has gained the component. */
  added?(entry: Entry, world: World, eid: EntityId): void
  removed?(entry: Entry, world: World): void
}

/** One component's data in one world. */
export class Store<Entry, Value> {
  readonly entries = new Map<EntityId, Entry>()
  /** The last entry removed, which the user's `onRemove` observers may still read after ours has run. */
  #departed: { eid: EntityId; entry: Entry } | undefined
  /** Entities that had the component before this world had observers to receive its values. */
  readonly #lost: Set<EntityId>
  /** What `announce` is sending through bitecs, and so is no write. */
  #echo: unknown

  constructor(
    readonly world: World,
    readonly component: object,
    readonly definition: Definition<Entry, Value>,
  ) {
    this.#lost = new Set(query(world, [component], noCommit).filter((eid) => hasComponent(world, eid, component)))
    observe(world, onAdd(component), (eid: EntityId) => {
      this.#departed = undefined
      const entry = this.entries.get(eid) ?? this.#update(eid, {})
      definition.added?.(entry, world, eid)
    })
    observe(world, onSet(component), (eid: EntityId, patch: unknown) => {
      if (patch !== this.#echo) this.#update(eid, patch)
    })
    observe(world, onGet(component), (eid: EntityId) => this.read(eid))
    observe(world, onRemove(component), (eid: EntityId) => this.remove(eid))
  }

  #update(eid: EntityId, patch: unknown): Entry {
    const entry = this.definition.update(this.entries.get(eid), patch, this.world, eid)
    this.entries.set(eid, entry)
    this.#lost.delete(eid)
    return entry
  }

  #lostError(eid: EntityId): TerrainError {
    return new TerrainError(
      `the ${this.definition.name} values of entity ${eid} were set before this world could store them; ` +
        "call registerTerrain(world) before bitecs's set, or write them again",
    )
  }

  assertNothingLost(): void {
    if (this.#lost.size > 0) throw this.#lostError([...this.#lost][0])
  }

  remove(eid: EntityId): void {
    const entry = this.entries.get(eid)
    this.#lost.delete(eid)
    if (entry === undefined) return
    this.entries.delete(eid)
    this.definition.removed?.(entry, this.world)
    this.#departed = { eid, entry }
  }

  /** The entry of an entity that must have the component. */
  get(eid: EntityId): Entry {
    const entry = this.entries.get(eid)
    if (entry !== undefined) return entry
    if (this.#departed?.eid === eid && hasComponent(this.world, eid, this.component)) return this.#departed.entry
    if (this.#lost.has(eid)) throw this.#lostError(eid)
    throw new TerrainError(`entity ${show(eid)} has no ${this.definition.name} component in this world`)
  }

  read(eid: EntityId): Value {
    return this.definition.view(this.get(eid))
  }

  write(eid: EntityId, patch: unknown): void {
    if (!entityExists(this.world, eid)) refuse('the entity', eid, 'use one that exists in this world')
    this.#update(eid, patch)
    this.announce(eid)
  }

  /** Adds an entity for the entry that `create` makes, which must not throw. */
  spawn(create: (eid: EntityId) => Entry): EntityId {
    const eid = addEntity(this.world)
    this.entries.set(eid, create(eid))
    this.announce(eid)
    return eid
  }

  /** Tells bitecs of an entry that is already stored: adds the component if need be, and notifies `onSet`. */
  announce(eid: EntityId): void {
    const outer = this.#echo
    this.#echo = { ...this.read(eid) }
    try {
      setComponent(this.world, eid, this.component, this.#echo)
    } finally {
      this.#echo = outer
    }
  }
}

type AnyStore = Store<unknown, unknown>

const definitions: [component: object, definition: Definition<unknown, unknown>][] = []
/** The stores hang on bitecs's own context, as a WeakMap would cost a query more than its work does. */
const STORES = Symbol('triplanar-terrain')
type Context = InternalWorld[typeof $internal] & { [STORES]?: { componentMap: unknown; stores: AnyStore[] } }

function storesOf(world: World): AnyStore[] {
  const context: Context | undefined = (world as InternalWorld | undefined)?.[$internal]
  if (!context) refuse('the world', world, "pass the result of bitecs's createWorld()")
  let state = context[STORES]
  // `resetWorld` replaces the component map, and drops our observers with it.
  if (state?.componentMap !== context.componentMap) {
    for (const store of state?.stores ?? []) for (const eid of store.entries.keys()) store.remove(eid)
    state = context[STORES] = { componentMap: context.componentMap, stores: [] }
  }
  const { stores } = state
  while (stores.length < definitions.length) stores.push(new Store(world, ...definitions[stores.length]))
  return stores
}

/** Lets `world` store these components' values. Every other function does this too; bitecs's `set` does not. */
export function registerTerrain(world: World): void {
  storesOf(world)
}

export function assertNothingLost(world: World): void {
  for (const store of storesOf(world)) store.assertNothingLost()
}

/** A component, and the library's own access to its entries. */
export function defineComponent<Entry, Value, Patch>(
  definition: Definition<Entry, Value>,
): [Component<Value, Patch>, (world: World) => Store<Entry, Value>] {
  const index = definitions.length
  const storeOf = (world: World): Store<Entry, Value> => storesOf(world)[index] as Store<Entry, Value>
  const component: Component<Value, Patch> = {
    read: (world, eid) => storeOf(world).read(eid),
    write: (world, eid, patch) => storeOf(world).write(eid, patch),
  }
  definitions.push([component, definition])
  return [component, storeOf]
}
