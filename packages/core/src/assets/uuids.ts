const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** The full form of a uuid that a build shortened to 22 characters. Others stay as they are. */
export function decodeUuid(uuid: string): string {
  return uuid.replace(/^([\da-f]{2})([\w+/]{20})(?=@|$)/, (_, start: string, rest: string) => {
    const digits = rest.replace(/../g, (pair) =>
      (BASE64.indexOf(pair[0]) * 64 + BASE64.indexOf(pair[1])).toString(16).padStart(3, '0'),
    );
    return (start + digits).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  });
}
