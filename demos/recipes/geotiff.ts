import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff'
import type { ShapeInput } from 'triplanar-terrain'

const METRES_A_DEGREE = 111_195
const GEOGRAPHIC = 2

/** A degree of longitude shrinks toward the poles, so such cells are not square. Other units are taken as metres. */
function cellSizeOf(image: GeoTIFFImage): [x: number, z: number] {
  const [x, z] = image.getResolution().map(Math.abs)
  if (image.getGeoKeys()?.GTModelTypeGeoKey !== GEOGRAPHIC) return [x, z]
  const [, south, , north] = image.getBoundingBox()
  return [x * METRES_A_DEGREE * Math.cos(((south + north) * Math.PI) / 360), z * METRES_A_DEGREE]
}

/** The first band as a shape, with east along +X and south along +Z. A plain TIFF needs `cellSize`. */
export async function geotiffShape(bytes: ArrayBuffer, cellSize?: number | [x: number, z: number]) {
  const image = await (await fromArrayBuffer(bytes)).getImage()
  const values = await image.readRasters({ samples: [0], interleave: true })
  const noData = image.getGDALNoData() ?? Number.NaN
  return {
    type: 'heightmap',
    source: { width: image.getWidth(), height: image.getHeight(), values },
    cellSize: cellSize ?? cellSizeOf(image),
    // NaN and the infinities are always no data.
    noData: Number.isFinite(noData) ? noData : undefined,
  } satisfies ShapeInput
}
