import ts from 'typescript';

const isLoop = (node: ts.Node): boolean => ts.isIterationStatement(node, true);

/**
 * Turns each loop into `{ const __loop = __loops.enter(); while (…) { __loops.turn(__loop); … } }`.
 * The sandbox supplies `__loops`. A half typed loop is often endless, and would otherwise hang the tab.
 */
export const guardLoops: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const { factory } = context;
  const call = (method: string, ...args: ts.Expression[]) =>
    factory.createCallExpression(
      factory.createPropertyAccessExpression(factory.createIdentifier('__loops'), method),
      [],
      args,
    );

  /** A label has to stay directly before its loop. */
  const guardTurns = (node: ts.Statement): ts.Statement => {
    if (ts.isLabeledStatement(node)) {
      return factory.updateLabeledStatement(node, node.label, guardTurns(node.statement));
    }
    const turn = factory.createExpressionStatement(
      call('turn', factory.createIdentifier('__loop')),
    );
    const visitPart = (part: ts.Node) =>
      part === (node as ts.IterationStatement).statement
        ? factory.createBlock([ts.setSourceMapRange(turn, node), visit(part) as ts.Statement], true)
        : visit(part);
    return ts.visitEachChild(node, visitPart, context);
  };

  const visit = (node: ts.Node): ts.Node => {
    if (!isLoop(node)) return ts.visitEachChild(node, visit, context);
    const loop = factory.createVariableDeclaration('__loop', undefined, undefined, call('enter'));
    const list = factory.createVariableDeclarationList([loop], ts.NodeFlags.Const);
    const enter = factory.createVariableStatement(undefined, list);
    return factory.createBlock([enter, guardTurns(node as ts.Statement)], true);
  };

  return ts.visitEachChild(file, visit, context);
};
