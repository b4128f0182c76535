// Older names of these classes, which Cocos 3.x still exports and many scripts import.

export { AudioSource as AudioSourceComponent } from '@copra/audio';

export {
  Animation as AnimationComponent,
  SkeletalAnimation as SkeletalAnimationComponent,
  Camera as CameraComponent,
  Canvas as CanvasComponent,
  Node as BaseNode,
  UITransform as UITransformComponent,
} from '@copra/core';

export {
  BoxCollider as BoxColliderComponent,
  CapsuleCollider as CapsuleColliderComponent,
  Collider as ColliderComponent,
  CylinderCollider as CylinderColliderComponent,
  MeshCollider as MeshColliderComponent,
  PhysicsMaterial as PhysicMaterial,
  RigidBody as RigidBodyComponent,
  SphereCollider as SphereColliderComponent,
} from '@copra/physics';

export {
  DirectionalLight as DirectionalLightComponent,
  Graphics as GraphicsComponent,
  Label as LabelComponent,
  LabelOutline as LabelOutlineComponent,
  Light as LightComponent,
  Mask as MaskComponent,
  Billboard as BillboardComponent,
  Line as LineComponent,
  MeshRenderer as ModelComponent,
  ModelRenderer as RenderableComponent,
  ParticleSystem as ParticleSystemComponent,
  RichText as RichTextComponent,
  SkinnedMeshRenderer as SkinningModelComponent,
  SphereLight as SphereLightComponent,
  SpotLight as SpotLightComponent,
  Sprite as SpriteComponent,
  UIMeshRenderer as UIModelComponent,
  UIOpacity as UIOpacityComponent,
  UIRenderer as Renderable2D,
  UIRenderer as RenderComponent,
  UIRenderer as UIRenderable,
} from '@copra/render';

export {
  BlockInputEvents as BlockInputEventsComponent,
  Button as ButtonComponent,
  EditBox as EditBoxComponent,
  Layout as LayoutComponent,
  PageView as PageViewComponent,
  PageViewIndicator as PageViewIndicatorComponent,
  ProgressBar as ProgressBarComponent,
  SafeArea as SafeAreaComponent,
  ScrollBar as ScrollBarComponent,
  ScrollView as ScrollViewComponent,
  Slider as SliderComponent,
  Toggle as ToggleComponent,
  ToggleContainer as ToggleContainerComponent,
  UICoordinateTracker as UICoordinateTrackerComponent,
  Widget as WidgetComponent,
} from '@copra/ui';
