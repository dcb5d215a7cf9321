declare module 'regl/dist/regl.unchecked.js' {
  import createREGL from 'regl'
  export default createREGL
}
