import type { IncomingMessage, RequestListener } from "node:http";
import sirv from "sirv";

const LOOPBACK = "http://localhost:* http://127.0.0.1:*";

/**
 * Only our own scripts run. There is no frame-ancestors rule, since Owlbear or any practice table may frame
 * the pages; and the practice table fetches and frames whichever extension it is given.
 */
function securityPolicy({ headers, url = "" }: IncomingMessage): string {
  const host = /^[\w.:-]+$/.test(headers.host ?? "") ? headers.host : undefined;
  // Safari has not always counted a page's own socket as 'self'.
  const ownSocket = host ? `ws://${host} wss://${host}` : "";
  const anyManifest = url.startsWith("/practice") ? "https: http:" : "";
  return [
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    `img-src 'self' https: data: blob: ${LOOPBACK}`,
    `connect-src 'self' ${ownSocket} ${LOOPBACK} ws://localhost:* ws://127.0.0.1:* ${anyManifest}`,
    "frame-src https: http:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join("; ");
}

/** Serves the built pages, in the compressed forms that the build left beside them. */
export function staticFiles(folder: string): RequestListener {
  const serve = sirv(folder, {
    // Looks at the disk on each request, so that rebuilding under a running server is safe.
    dev: true,
    etag: true,
    brotli: true,
    gzip: true,
    setHeaders(response, path) {
      // The names of built assets change with their content.
      if (path.startsWith("/assets/"))
        response.setHeader("Cache-Control", "public, max-age=31536000, immutable");
    },
  });
  return (request, response) => {
    // Nothing here is long enough to need ranges, and sirv throws on a backward one.
    delete request.headers.range;
    response.setHeader("Content-Security-Policy", securityPolicy(request));
    serve(
      request,
      response,
      () => void response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n"),
    );
  };
}
