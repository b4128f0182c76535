export * from './overlap-tests';
export {
  lineAABB,
  lineOBB,
  linePlane,
  lineSphere,
  lineTriangle,
  rayAABB,
  rayCapsule,
  rayMesh,
  rayModel,
  rayOBB,
  rayPlane,
  raySphere,
  rayTriangle,
} from './ray-tests';
