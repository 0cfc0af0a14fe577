#!/usr/bin/env node
import { networkInterfaces } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { pino } from "pino";
import { collectDefaultMetrics } from "prom-client";
import { version } from "../../package.json";
import { DEFAULT_LIMITS, MB } from "./limits";
import { serve } from "./server";
import { openDatabase, sqliteStore } from "./storage/sqlite";

type ServeFlags = {
  port: number;
  host?: string;
  data: string;
  proxies: number;
  maxStorage: number;
  maxNewDocuments: number;
};

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const numberOption = (flags: string, help: string, env: string, fallback: number): Option =>
  new Option(flags, help).env(env).default(fallback).argParser(wholeNumber);

const dataOption = new Option("--data <folder>", "where SQLite keeps campaigns")
  .env("GAMBESON_DATA")
  .default("data");

function addresses(port: number, host: string | undefined): string {
  const everywhere = host === undefined || host === "0.0.0.0" || host === "::";
  const name = everywhere ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const lan = Object.values(networkInterfaces())
    .flat()
    .find((network) => network?.family === "IPv4" && !network.internal);
  return [
    `Gambeson ${version} is running.`,
    `  Practice table:   http://${name}:${port}/practice/`,
    ...(everywhere && lan ? [`  From a phone:     http://${lan.address}:${port}/practice/`] : []),
    `  Owlbear manifest: http://${name}:${port}/manifest.json`,
  ].join("\n");
}

async function runServer({
  port,
  host,
  data,
  proxies,
  maxStorage,
  maxNewDocuments,
}: ServeFlags): Promise<void> {
  const log = pino({ base: undefined }, process.stderr);
  const store = sqliteStore(openDatabase(data));
  const limits = { storageBytes: maxStorage * MB, newDocumentsPerDay: maxNewDocuments };
  collectDefaultMetrics();
  const server = await serve({ store, log, port, host, proxies, limits });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void server.close().then(() => process.exit()));
  }
  console.log(addresses(server.port, host));
}

const program = new Command("gambeson").version(version);

program
  .command("serve")
  .description("serve the extension, the practice table and the sync socket")
  .addOption(numberOption("--port <number>", "the port to listen on", "PORT", 8080))
  .addOption(new Option("--host <address>", "the address to listen on (default: all)").env("GAMBESON_HOST"))
  .addOption(dataOption)
  .addOption(numberOption("--proxies <count>", "reverse proxies in front", "GAMBESON_PROXIES", 0))
  .addOption(
    numberOption(
      "--max-storage <MB>",
      "total storage",
      "GAMBESON_MAX_STORAGE",
      DEFAULT_LIMITS.storageBytes / MB,
    ),
  )
  .addOption(
    numberOption(
      "--max-new-documents <count>",
      "per address and day",
      "GAMBESON_MAX_NEW_DOCUMENTS",
      DEFAULT_LIMITS.newDocumentsPerDay,
    ),
  )
  .action(runServer);

await program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
