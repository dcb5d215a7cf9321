import type { Shape } from '../../config/shape.ts'
import { mark, release } from '../scratch.ts'
import { constant, masked, sum } from './combine.ts'
import { dunes } from './dunes.ts'
import { erode } from './erode.ts'
import type { Fill, ShapeContext } from './field.ts'
import { expandHeightmap } from './heightmap.ts'
import { fbm, folded } from './noise.ts'
import { curve, terrace } from './remap.ts'
import { partContexts } from './shares.ts'
import { userFunction } from './user-function.ts'
import { warped } from './warp.ts'

function kernelOf(shape: Shape, context: ShapeContext): Fill {
  if (typeof shape === 'number') return constant(shape)
  if (typeof shape === 'function') return userFunction(shape, context)
  const compile = (part: Shape): Fill => compileShape(part, context)
  const compileUnitless = (part: Shape): Fill => compileShape(part, { ...context, border: undefined })
  switch (shape.type) {
    case 'fbm':
      return fbm(shape, context)
    case 'ridged':
    case 'billow':
      return folded(shape, context)
    case 'dunes':
      return dunes(shape, context)
    case 'warp':
      return compileShape(shape.shape, warped(shape, context))
    case 'erode':
      return context.isOutline ? compile(shape.shape) : erode(shape, compile(shape.shape), context)
    case 'terrace':
      return terrace(shape, compile(shape.shape))
    case 'curve':
      return curve(shape, compileUnitless(shape.shape))
    case 'heightmap':
      return compile(expandHeightmap(shape))
    case 'sum':
      return sum(partContexts(shape, context).map((own, i) => compileShape(shape.shapes[i], own)))
    case 'mask':
      return masked(compileUnitless(shape.mask), compile(shape.inside), compile(shape.outside))
  }
}

export function compileShape(shape: Shape, context: ShapeContext): Fill {
  const fill = kernelOf(shape, context)
  return (out, grid) => {
    const marked = mark()
    fill(out, grid)
    release(marked)
  }
}
