import type { Regl } from 'regl'

/** Keeps a user's regl and the real GL state in step around our drawing. */
interface ReglBridge {
  /** Applies the framebuffer and viewport of the user's current scope, which regl would do only at its next draw. */
  apply(): void
  /** Tells regl that the GL state has changed. */
  refresh(): void
}

const bridges = new WeakMap<object, ReglBridge>()

function createBridge(regl: Regl): ReglBridge {
  const drawNothing = regl({
    vert: 'void main() { gl_Position = vec4(0); }',
    frag: 'void main() { gl_FragColor = vec4(0); }',
    count: 0,
  })
  // `_refresh` resets these to the canvas's size. On leaving this scope, the user's own come back.
  const box = { x: 0, y: 0, width: 1, height: 1 }
  const keepSizes = regl({ viewport: box, scissor: { box }, context: { framebufferWidth: 1, framebufferHeight: 1 } })
  return {
    apply: () => drawNothing(),
    refresh() {
      keepSizes(() => regl._refresh())
      drawNothing()
    },
  }
}

/** One for each regl, as its commands cannot be destroyed. */
export function bridgeTo(regl: object): ReglBridge {
  const bridge = bridges.get(regl) ?? createBridge(regl as Regl)
  bridges.set(regl, bridge)
  return bridge
}
