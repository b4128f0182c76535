// A tile map has its saved layers and groups, but they hold no tile and no object.
import { MissingScript, Size, Vec2 } from '@copra/core';
import { ignoring } from './inert';

@ignoring('getProperty getObject')
@ignoring('getProperties', () => ({}))
@ignoring('getObjects', () => [])
export class TiledObjectGroup extends MissingScript {
  getGroupName(): string {
    return this.node.name;
  }
}

@ignoring(
  'getProperty getTiledTileAt setTileGIDAt addUserNode removeUserNode markForUpdateRenderData',
)
@ignoring('getProperties', () => ({}))
@ignoring('getTileGIDAt', () => 0)
@ignoring('getLayerSize getMapTileSize', () => new Size())
@ignoring('getPositionAt', () => new Vec2())
export class TiledLayer extends MissingScript {
  getLayerName(): string {
    return this.node.name;
  }
}

@ignoring('getProperty getPropertiesForGID getMapOrientation')
@ignoring('getProperties', () => ({}))
@ignoring('getMapSize getTileSize', () => new Size())
export class TiledMap extends MissingScript {
  getLayers(): TiledLayer[] {
    return this.getComponentsInChildren(TiledLayer);
  }

  getObjectGroups(): TiledObjectGroup[] {
    return this.getComponentsInChildren(TiledObjectGroup);
  }

  getLayer(name: string): TiledLayer | null {
    return this.getLayers().find(({ node }) => node.name === name) ?? null;
  }

  getObjectGroup(name: string): TiledObjectGroup | null {
    return this.getObjectGroups().find(({ node }) => node.name === name) ?? null;
  }
}
