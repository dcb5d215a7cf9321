import { Terrain } from 'triplanar-terrain'
import { expect, test, vi } from 'vitest'
import { HILLS, settle, setup } from '../helpers.js'
import { groundOf, stream } from '../streamed.js'
import { trackObjects } from './gl-objects.js'
import { createGl, stage } from './stage.js'

// A policy cannot be lifted, so these tests have a file, and with it a document, of their own.
const enforce = (content) =>
  document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }))

test('where workers are forbidden, that is reported once, none is tried again, and this thread does the work', async () => {
  enforce("worker-src 'none'")
  let violations = 0
  document.addEventListener('securitypolicyviolation', () => violations++)
  const [here, there] = [0, 2].map((workers) => setup({ shape: 1, viewDistance: 200 }, undefined, { workers }))
  await stream(there)
  for (const { world, terrain } of [here, there]) Terrain.write(world, terrain, { shape: HILLS })
  settle(here)
  await stream(there)
  expect(groundOf(there)).toEqual(groundOf(here))
  expect(there.errors.map(({ message }) => message)).toEqual([expect.stringMatching(/Content.Security.Policy/)])
  await vi.waitUntil(() => violations > 0, 20000)
  expect(violations).toBeLessThanOrEqual(2)
})

test('where eval is forbidden, drawing says why, and piles up no GL objects on later frames', () => {
  enforce("script-src 'self' 'unsafe-inline'")
  const gl = createGl(4)
  const objects = trackObjects(gl)
  const { frame } = stage({}, { gl })
  const counts = [0, 1, 2].map(() => {
    expect(frame).toThrow(/unsafe-eval|CSP/)
    return objects.size
  })
  expect(counts[2]).toBe(counts[0])
})
