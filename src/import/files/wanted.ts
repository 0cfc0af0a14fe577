const CONTENT = /(^|\/)assets\/content\//i;
const LITTER = /(^|\/)(__MACOSX|\.[^/.][^/]*)(\/|$)/;

/** Which files of a folder or zip to read. A whole repository keeps its notes below `assets/content/`. */
export function wantedAmong(paths: string[]): (path: string) => boolean {
  const repository = paths.some((path) => CONTENT.test(path));
  return (path) =>
    !LITTER.test(path) &&
    (repository ? CONTENT.test(path) && /\.md$/i.test(path) : /\.(md|json)$/i.test(path));
}
