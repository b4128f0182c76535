// The dev server's bundler gives a style sheet as text.
declare module '*.css' {
  const text: string;
  export default text;
}
