export { Label } from '../components/2d/label/label';
export { LabelOutline, LabelShadow } from '../components/2d/label/label-effects';
export {
  HorizontalTextAlignment,
  Overflow,
  VerticalTextAlignment,
} from '../components/2d/label/text-style';
