import { createWorld } from 'bitecs'
import { heightAt, loadTerrain } from 'triplanar-terrain'
import { expect, onTestFinished, test, vi } from 'vitest'

const LONG = { timeout: 90_000, interval: 100 }

async function open() {
  const frame = Object.assign(document.createElement('iframe'), { src: '/demos/sculpt.html', width: 64, height: 48 })
  document.body.append(frame)
  onTestFinished(() => frame.remove())
  await vi.waitUntil(() => frame.contentDocument.querySelector('output')?.value, LONG)
  const { contentWindow: page, contentDocument: root } = frame
  const canvas = root.querySelector('#view')
  const says = (id, text) => vi.waitUntil(() => root.getElementById(id).textContent.includes(text), LONG)
  const created = vi.spyOn(page.URL, 'createObjectURL')
  vi.spyOn(page.HTMLAnchorElement.prototype, 'click').mockReturnValue()
  // A made-up pointer cannot be captured.
  vi.spyOn(canvas, 'setPointerCapture').mockReturnValue()

  return {
    says,
    close: () => says('kept', 'Saved').then(() => frame.remove()),
    press: (key) => page.dispatchEvent(new page.KeyboardEvent('keydown', { key, ctrlKey: true })),
    drop: (bytes, name) =>
      page.dispatchEvent(
        Object.assign(new page.Event('drop'), { dataTransfer: { files: [new page.File([bytes], name)] } }),
      ),
    async drag() {
      for (const [i, type] of ['pointerdown', 'pointermove', 'pointermove', 'pointerup'].entries()) {
        canvas.dispatchEvent(new page.PointerEvent(type, { clientX: 32 + i, clientY: 24 }))
        await new Promise((resolve) => page.requestAnimationFrame(resolve))
      }
    },
    /** In the middle of the terrain that the page downloads. */
    async height() {
      created.mockClear()
      root.querySelector('#save').click()
      const [blob] = await vi.waitUntil(() => created.mock.lastCall, LONG)
      const world = createWorld()
      return heightAt(world, await loadTerrain(world, new Uint8Array(await blob.arrayBuffer())), 0, 0)
    },
  }
}

test('a drag on a dropped map is one undo step, and survives a bad file and a reload', async () => {
  onTestFinished(() => caches.delete('triplanar-terrain sculpt'))
  const first = await open()
  first.drop(new Float32Array(65 * 65).fill(0), 'level.r32')
  await first.says('hud', '65 × 65')
  expect(await first.height()).toBe(0)

  await first.drag()
  const raised = await first.height()
  expect(raised).toBeGreaterThan(0.5)
  first.press('z')
  expect(await first.height()).toBe(0)
  first.press('y')
  first.drop('TRIPLANR and no more of it', 'cut.terrain')
  await first.says('hud', 'Could not open cut.terrain')
  expect(await first.height()).toBe(raised)
  await first.close()

  expect(await (await open()).height()).toBe(raised)
})
