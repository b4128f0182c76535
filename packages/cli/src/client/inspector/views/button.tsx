import { Icon } from './icon';
import type { IconName } from './icon';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `icon` hides the label; `tool` hides it only where room is short. */
  look?: 'primary' | 'outline' | 'icon' | 'tool';
  title?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick(): void;
}

export function Button({ label, icon, look = 'outline', title, pressed, ...rest }: ButtonProps) {
  return (
    <button
      {...rest}
      type="button"
      class={`button button-${look} ${rest.class ?? ''}`}
      title={title ?? (look === 'icon' ? label : undefined)}
      aria-label={label}
      aria-pressed={pressed}
    >
      {icon && <Icon name={icon} />}
      {look !== 'icon' && <span>{label}</span>}
    </button>
  );
}
