import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { register, Registry } from "prom-client";
import type { Context } from "../context";
import { snapshotIfDue } from "../sync/snapshots";
import { opens } from "./access";
import { staticFiles } from "./files";

type Answer = { status: number; body: string | Uint8Array; type?: string };

export function routes(context: Context, web: string): RequestListener {
  const files = staticFiles(web);
  return (request, response) => {
    // Owlbear fetches the manifest from its own origin. Nothing here trusts a cookie, so any origin may ask.
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Referrer-Policy", "no-referrer");
    if (request.method === "OPTIONS") {
      response.setHeader("Access-Control-Allow-Headers", "Authorization");
      response.setHeader("Access-Control-Allow-Private-Network", "true");
      return void response.writeHead(204).end();
    }
    if (request.method !== "GET" && request.method !== "HEAD") {
      return void response.writeHead(405, { Allow: "GET, HEAD, OPTIONS" }).end();
    }
    answer(request, context)
      .then((found) => (found ? send(response, found) : files(request, response)))
      .catch((err: unknown) => {
        context.log.error({ err }, "A request failed");
        if (response.headersSent) response.destroy();
        else send(response, { status: 503, body: "The server cannot reach its storage.\n" });
      });
  };
}

function send(response: ServerResponse, { status, body, type = "text/plain" }: Answer): void {
  response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
}

async function answer(request: IncomingMessage, context: Context): Promise<Answer | undefined> {
  const [path = ""] = (request.url ?? "").split("?");
  const [, route, id = "", day] = path.split("/");
  switch (route) {
    case "healthz":
      await context.store.read("", 0);
      return { status: 200, body: "ok\n" };
    case "metrics": {
      // They are for the operator, who scrapes each node directly.
      if (request.headers["x-forwarded-for"]) return undefined;
      const all = Registry.merge([register, context.metrics.registry]);
      return { status: 200, body: await all.metrics(), type: all.contentType };
    }
    case "sync":
      return { status: 401, body: "This address takes a WebSocket, with the document's key.\n" };
    case "snapshots": {
      const key = /^Bearer (.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
      return opens(key, id) ? snapshots(id, day, context) : { status: 401, body: "Wrong or missing key.\n" };
    }
    default:
      return undefined;
  }
}

async function snapshots(id: string, day: string | undefined, context: Context): Promise<Answer> {
  await snapshotIfDue(id, context);
  if (!day)
    return { status: 200, body: JSON.stringify(await context.store.snapshots(id)), type: "application/json" };
  const body = await context.store.snapshot(id, day);
  if (!body) return { status: 404, body: "There is no snapshot of that day.\n" };
  return { status: 200, body, type: "application/octet-stream" };
}
