import { Panels as InspectorPanels } from '../../../../packages/cli/src/client/inspector/views/panels';
import { isCompact } from '../media';
import { CodePane } from './code-pane';

export function Panels() {
  return <InspectorPanels code={isCompact.value && <CodePane />} />;
}
