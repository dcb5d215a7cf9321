export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T

export const valuesOf = (form: string): Record<string, string> =>
  Object.fromEntries(new FormData(byId<HTMLFormElement>(form))) as Record<string, string>

const layers = document.querySelector('[name=layer]') as HTMLSelectElement
const paint = document.querySelector('[value=paint]') as HTMLInputElement
const radius = document.querySelector('output') as HTMLOutputElement

/** The last layer is chosen. */
export function listLayers(names: readonly string[]): void {
  layers.replaceChildren(...names.map((name) => new Option(name, name, false, true)), new Option('(erase paint)', ''))
}

export function showRadius(metres: number): void {
  const text = `${Number(metres.toPrecision(3))} m`
  if (radius.value !== text) radius.value = text
}

layers.addEventListener('change', () => (paint.checked = true))

// The camera's keys work only while no control has the focus. Those who tab to a control keep it.
addEventListener('click', ({ detail }) => {
  const focused = document.activeElement as HTMLElement
  if (detail > 0 && !focused.matches('select, [type=number]')) setTimeout(() => focused.blur())
})
