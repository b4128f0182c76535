import { List } from '@copra/core/internal';
import type { Picture, PictureHolder } from '../../assets/picture';
import type { Region } from '../../components/2d/draw-item';
import type { ThreeLayer } from '../../surface';
import type { GlState } from '../gl/gl-state';
import { AtlasPage } from './atlas-page';
import { GlTexture, uploadPicture } from './gl-texture';
import { PictureUsers } from './picture-users';

const MAX_PACKED_SIDE = 512;
/** For each filter. A page takes 16 MB. */
const MAX_PAGES = 4;

/** One form of a picture on the GPU: in a texture of its own, or in a region of a page. */
export class PictureCopy extends GlTexture {
  page: AtlasPage | null = null;
  region: Region | null = null;
  /** Whether the GPU lacks its present pixels. */
  isStale = true;
  /** False for a picture that has changed, because each change would use up more of a page. */
  mayPack: boolean;
  /** The number of the last set of batches that drew it. */
  usedIn = -1;

  constructor(
    readonly picture: Picture,
    readonly straight: boolean,
  ) {
    super();
    const { width, height, minFilter, magFilter, mipFilter, foreign } = picture;
    const isSmall = width * height > 0 && Math.max(width, height) <= MAX_PACKED_SIDE;
    this.mayPack = isSmall && minFilter === magFilter && !(straight || mipFilter || foreign);
  }
}

/** The textures of the 2D pass. A picture is read and uploaded just before it is first seen. */
export class PictureStore implements PictureHolder {
  readonly users = new PictureUsers();
  /** Whether small pictures share pages. A game that has few pictures is spared their memory. */
  packs = false;
  /** Whether a picture has lost the place that the batches know. */
  hasMoved = false;
  /** How many textures it has on the GPU. */
  textureCount = 0;
  /** The premultiplied copies, and the straight ones. */
  private readonly copies = [new Map<Picture, PictureCopy>(), new Map<Picture, PictureCopy>()];
  private readonly pages = new Set<AtlasPage>();
  private readonly pending = new Set<PictureCopy>();
  private readonly foreign = new List<PictureCopy>();
  private generation = 0;
  private isFull = false;

  constructor(
    private readonly gpu: GlState,
    private readonly three: ThreeLayer | undefined,
  ) {}

  /** Call it before the batches are made again. */
  beginBatches(): void {
    this.generation++;
    this.foreign.truncate(0);
    if (this.isFull) this.emptyWastefulPages();
    this.hasMoved = this.isFull = false;
  }

  find(picture: Picture, straight: boolean): PictureCopy | undefined {
    return this.copies[+straight].get(picture);
  }

  /** The copy that the present batches are to draw with. */
  use(picture: Picture, straight: boolean): PictureCopy {
    let copy = this.find(picture, straight);
    if (!copy) this.copies[+straight].set(picture, (copy = new PictureCopy(picture, straight)));
    if (copy.usedIn === this.generation) return copy;
    copy.usedIn = this.generation;
    picture.holder = this;
    if (this.packs && copy.mayPack && !copy.page) this.pack(copy);
    if (picture.foreign) this.foreign.push(copy);
    else if (copy.isStale || (copy.page && copy.handle)) this.pending.add(copy);
    return copy;
  }

  /** Lets three.js upload its textures, which it must do while the context is in its hands. */
  readForeign(): void {
    for (let i = 0; i < this.foreign.length; i++) {
      const copy = this.foreign.at(i);
      if (copy.picture.foreign) this.three?.readTexture(copy.picture.foreign, copy);
    }
  }

  upload(): void {
    if (this.pending.size > 0) this.pending.forEach(this.uploadCopy);
  }

  noteChange(picture: Picture): void {
    for (let form = 0; form < 2; form++) {
      const copy = this.copies[form].get(picture);
      if (!copy || picture.foreign) continue;
      this.unpack(copy);
      copy.mayPack = false;
      copy.isStale = true;
      this.pending.add(copy);
    }
  }

  free(picture: Picture): void {
    for (const copies of this.copies) {
      const copy = copies.get(picture);
      if (!copy) continue;
      copies.delete(picture);
      this.pending.delete(copy);
      this.unpack(copy);
      if (!picture.foreign) this.deleteTexture(copy);
      this.hasMoved ||= copy.usedIn === this.generation;
    }
    // A render target's only copy is on the GPU.
    if (!picture.foreign?.isRenderTargetTexture) picture.foreign?.dispose();
    picture.holder = null;
    this.users.forget(picture);
  }

  /** Frees them all, until they are next drawn. */
  freeAll(): void {
    for (const copies of this.copies) for (const picture of copies.keys()) this.free(picture);
  }

  private readonly uploadCopy = (copy: PictureCopy): void => {
    this.pending.delete(copy);
    if (copy.usedIn !== this.generation) return;
    const { gpu } = this;
    const { picture, page, region } = copy;
    if (!copy.handle) this.textureCount++;
    const handle = (copy.handle ??= gpu.gl.createTexture());
    if (copy.isStale) uploadPicture(gpu, handle, picture, copy.straight);
    copy.isStale = false;
    if (!page || !region) return;
    if (!page.handle) this.textureCount++;
    page.fill(gpu, handle, picture, region);
    this.deleteTexture(copy);
  };

  private pack(copy: PictureCopy): void {
    const { picture } = copy;
    const pages = [...this.pages].filter(({ filter }) => filter === picture.magFilter);
    if (pages.length < MAX_PAGES) pages.push(new AtlasPage(picture.magFilter));
    for (const page of pages) {
      copy.region = page.allocate(picture);
      if (!copy.region) continue;
      this.pages.add((copy.page = page));
      return;
    }
    this.isFull = true;
  }

  private unpack(copy: PictureCopy): void {
    const { page, region } = copy;
    if (!page || !region) return;
    page.release(region);
    copy.page = copy.region = null;
    copy.isStale = this.hasMoved = true;
    if (page.pictureCount > 0) return;
    this.pages.delete(page);
    this.deleteTexture(page);
  }

  /** Their pictures are packed again when they are next drawn. */
  private emptyWastefulPages(): void {
    const wasteful = [...this.pages].filter((page) => page.isWasteful);
    if (wasteful.length === 0) return;
    for (const copy of this.copies[0].values()) {
      if (copy.page && wasteful.includes(copy.page)) this.unpack(copy);
    }
  }

  private deleteTexture(texture: GlTexture): void {
    if (!texture.handle) return;
    this.gpu.gl.deleteTexture(texture.handle);
    texture.handle = null;
    this.textureCount--;
  }
}
