const STYLE = `
html, body, #GameDiv, #Cocos3dGameContainer, #GameCanvas { display: block; width: 100%; height: 100%; margin: 0 }
html { overflow: hidden; overscroll-behavior: none }
body { position: fixed; inset: 0; background: #000; -webkit-tap-highlight-color: transparent }
#Cocos3dGameContainer { position: relative }
#GameCanvas { outline: none; -webkit-user-select: none; user-select: none }
#copra-loading { position: fixed; inset: 0; display: grid; place-content: center; justify-items: center; gap: 18px;
  padding: 24px; background: #12151b; color: #e9ebef; font: 500 17px/1.5 system-ui, sans-serif; white-space: pre-wrap }
#copra-loading progress { appearance: none; width: min(260px, 70vw); height: 6px; border: 0; border-radius: 3px;
  overflow: hidden; background: #2a303b }
#copra-loading progress::-webkit-progress-bar { background: #2a303b }
#copra-loading progress::-webkit-progress-value { background: #43d6b4; transition: width 0.2s }
#copra-loading progress::-moz-progress-bar { background: #43d6b4 }
`;

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * A game's page. Scripts of Cocos projects look for these element ids.
 *
 * @param head HTML for the end of the head.
 * @param scripts HTML for the end of the body.
 */
export function pageHtml(title: string, head: string, scripts: string): string {
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, user-scalable=no, viewport-fit=cover">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
${head}
</head>
<body>
<div id="GameDiv"><div id="Cocos3dGameContainer"><canvas id="GameCanvas" tabindex="0"></canvas></div></div>
<div id="copra-loading" role="status"><span>${escapeHtml(title)}</span><progress value="0.02" aria-label="Loading"></progress></div>
${scripts}
</body>
</html>
`;
}
