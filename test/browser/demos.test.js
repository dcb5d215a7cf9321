import { expect, onTestFinished, test, vi } from 'vitest'
import { pause } from './stage.js'

const LONG = { timeout: 90_000, interval: 100 }

/** Opens a demo in a frame, with a small canvas whose pixels can be read. */
async function open(path) {
  const frame = Object.assign(document.createElement('iframe'), { src: `/demos/${path}`, width: 64, height: 48 })
  document.body.append(frame)
  onTestFinished(() => frame.remove())
  await new Promise((resolve) => frame.addEventListener('load', resolve))
  const { contentWindow: page, contentDocument: root } = frame
  const errors = []
  page.addEventListener('error', ({ message }) => errors.push(message))
  onTestFinished(() => expect(errors).toEqual([]))

  /** Read just after the demo's own frame callback, before the browser clears the canvas. */
  const pixels = () =>
    new Promise((resolve) =>
      page.requestAnimationFrame(() => {
        const context = new OffscreenCanvas(8, 8).getContext('2d')
        context.drawImage(root.querySelector('#view'), 0, 0, 8, 8)
        const { data } = context.getImageData(0, 0, 8, 8)
        resolve(Array.from({ length: 64 }, (_, i) => data.slice(4 * i, 4 * i + 3)))
      }),
    )
  const shows = (isWanted) => vi.waitUntil(async () => (await pixels()).filter(isWanted).length > 3, LONG)
  return { page, root, shows }
}

const isGreen = ([red, green, blue]) => green > red && green > blue + 10

test.each(['minimal', 'flight', 'three', 'regl', 'split-screen', 'forest', 'sculpt', 'lab', 'caves'])(
  'the %s demo shows grass',
  async (name) => {
    expect(await (await open(`${name}.html`)).shows(isGreen)).toBe(true)
  },
)

test('the playground edits, reorders, imports, exports and shares, and shows names as text', async () => {
  const MARKUP = '<img src=x onerror=alert(1)>'
  const config = {
    shape: 0,
    viewDistance: 3000,
    layers: [
      { name: MARKUP, color: '#00ff00' },
      { name: 'top', color: '#ff0000' },
    ],
    biomes: [{ name: MARKUP }],
  }
  const { page, root, shows } = await open(
    `playground.html?debug=albedo&quality=low#${new URLSearchParams({ config: JSON.stringify(config) })}`,
  )
  const button = (title, within = root) =>
    [...within.querySelectorAll('button')].find((element) => element.textContent === title)
  const click = async (...args) => {
    button(...args).click()
    await pause()
  }
  const folder = (title) => button(title).parentElement
  const type = (input, value) => Object.assign(input, { value }).dispatchEvent(new page.Event('change'))
  const drop = (file) => page.dispatchEvent(Object.assign(new page.Event('drop'), { dataTransfer: { files: [file] } }))
  const hud = () => root.querySelector('#hud').textContent

  await shows(([red]) => red === 255)
  await click('layers')
  await click('top')
  type(
    [...folder('top').querySelectorAll('input')].find(({ value }) => value === '#ff0000'),
    '#0000ff',
  )
  await shows(([, , blue]) => blue === 255)
  await click('Move up', folder('top'))
  await shows(([, green]) => green === 255)
  await click('Add', folder('layers'))
  expect(button('layer 3')).toBeDefined()
  await vi.waitUntil(() => root.querySelector('figure').textContent === MARKUP, LONG)
  expect([button(MARKUP).textContent, root.querySelector('img')]).toEqual([MARKUP, null])

  drop(new page.File(['{\n"seed" 1}'], 'broken.json'))
  await vi.waitUntil(() => hud().includes('line 2, column 8'))
  drop(
    new page.File(
      [JSON.stringify({ shape: 0, viewDistance: 3000, seed: 42, layers: [{ color: '#ffff00' }] })],
      'terrain.json',
    ),
  )
  await shows(([red, green]) => red + green === 510)
  const swatch = new OffscreenCanvas(2, 2)
  Object.assign(swatch.getContext('2d'), { fillStyle: '#ff00ff' }).fillRect(0, 0, 2, 2)
  drop(new page.File([await swatch.convertToBlob()], 'pink.png', { type: 'image/png' }))
  await shows(([red, green, blue]) => red > 200 && green < 100 && blue > 200)

  const created = vi.spyOn(page.URL, 'createObjectURL')
  vi.spyOn(page.HTMLAnchorElement.prototype, 'click').mockReturnValue()
  await click('Export JSON')
  await click('Share by URL')
  const exported = JSON.parse(await created.mock.lastCall[0].text())
  expect(exported).toMatchObject({ seed: 42, layers: [{ color: '#ffff00' }, { texture: 'pink.png' }] })
  expect(JSON.parse(new URLSearchParams(page.location.hash.slice(1)).get('config'))).toEqual(exported)
})
