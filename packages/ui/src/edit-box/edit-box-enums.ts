export enum EditBoxEventType {
  /** Each is emitted on the edit box's node, with the edit box. */
  EDITING_DID_BEGAN = 'editing-did-began',
  EDITING_DID_ENDED = 'editing-did-ended',
  TEXT_CHANGED = 'text-changed',
  EDITING_RETURN = 'editing-return',
}

/** `ANY` has several lines. The others have one line, and choose a phone's keyboard. */
export enum InputMode {
  ANY,
  EMAIL_ADDR,
  NUMERIC,
  PHONE_NUMBER,
  URL,
  DECIMAL,
  SINGLE_LINE,
}

export enum InputFlag {
  /** Hides the text. The box then has one line in any mode. */
  PASSWORD,
  /** Asks the browser neither to store the text nor to check its spelling. */
  SENSITIVE,
  INITIAL_CAPS_WORD,
  /** Capitalises the first letter of the text. */
  INITIAL_CAPS_SENTENCE,
  INITIAL_CAPS_ALL_CHARACTERS,
  DEFAULT,
}

/** What a phone's keyboard shows on its Enter key. */
export enum KeyboardReturnType {
  DEFAULT,
  DONE,
  SEND,
  SEARCH,
  GO,
  NEXT,
}
