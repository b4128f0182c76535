import { animation, Animation, AnimationClip, Component, Node } from 'cc';

export const path = () => new animation.TrackPath();

/** A track that goes from 0 to 60 in one second, so by 1 per frame. */
export function ramp(target) {
  const track = new animation.RealTrack();
  track.path = target;
  track.channel.curve.assignSorted([0, 1], [0, 60]);
  return track;
}

export function clipOf(name, ...tracks) {
  const clip = new AnimationClip(name);
  clip.duration = 1;
  for (const track of tracks) clip.addTrack(track);
  return clip;
}

export function addNode(parent, name = 'actor') {
  return Object.assign(new Node(name), { parent });
}

export function animate(node, ...clips) {
  return Object.assign(node.addComponent(Animation), { clips, defaultClip: clips[0] });
}

export class Cues extends Component {
  received = [];
  action = (_name) => {};

  cue(name) {
    this.received.push(name);
    this.action(name);
  }
}

export const cue = (frame, name) => ({ frame, func: 'cue', params: [name] });
