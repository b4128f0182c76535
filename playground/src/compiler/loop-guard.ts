import ts from 'typescript';

/**
 * Starts the body of each loop with a call to `__guardLoop`, which the sandbox supplies. A half
 * typed loop is often an endless one, and would otherwise hang the tab.
 */
export const guardLoops: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;

  const guarded = (loop: ts.IterationStatement, body: ts.Node): ts.Block => {
    const call = factory.createCallExpression(factory.createIdentifier('__guardLoop'), [], []);
    const statement = ts.setSourceMapRange(factory.createExpressionStatement(call), loop);
    return factory.createBlock([statement, body as ts.Statement], true);
  };

  const visit = (node: ts.Node): ts.Node => {
    if (!ts.isIterationStatement(node, false)) return ts.visitEachChild(node, visit, context);
    const visitPart = (part: ts.Node) =>
      part === node.statement ? guarded(node, visit(part)) : visit(part);
    return ts.visitEachChild(node, visitPart, context);
  };

  return ts.visitEachChild(file, visit, context);
};
