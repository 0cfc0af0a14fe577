import { inflateSync, strFromU8, Unzip, UnzipInflate, unzipSync } from "fflate";
import type { AsyncFlateStreamHandler, FlateError, UnzipDecoder, UnzipFile } from "fflate";
import type { Breathe } from "../pace";
import { Unreadable, type Remark } from "../report";
import { LIMIT, megabytes, TOO_LARGE, tooMuch } from "./limits";
import { wantedAmong } from "./wanted";

export type TextFile = { path: string; text: string };

/** Small enough that one push cannot inflate far past the limit before it is noticed. */
const CHUNK_BYTES = 16_384;

/** The streaming inflater takes 128 kB for every file, which for thousands of small notes is a fifth of an import. */
class SmallFileInflate implements UnzipDecoder {
  static readonly compression = UnzipInflate.compression;
  ondata!: AsyncFlateStreamHandler;
  readonly #size: number;
  readonly #inflatedSize: number;
  #stream?: UnzipInflate;

  constructor(_name: string, size = Infinity, inflatedSize = Infinity) {
    this.#size = size;
    this.#inflatedSize = inflatedSize;
  }

  push(chunk: Uint8Array, final: boolean): void {
    if (!final || chunk.length !== this.#size || this.#inflatedSize > LIMIT.file) {
      this.#stream ??= Object.assign(new UnzipInflate(), { ondata: this.ondata });
      return this.#stream.push(chunk, final);
    }
    try {
      // One byte to spare shows up a file that is larger than it claims.
      this.ondata(null, inflateSync(chunk, { out: new Uint8Array(this.#inflatedSize + 1) }), true);
    } catch (error) {
      this.ondata(error as FlateError, new Uint8Array(), true);
    }
  }
}

const DAMAGED = "The zip is cut off or damaged.";
const STORED = 0;

/** The sizes that the zip claims for the files to read, with nothing inflated. */
function listed(bytes: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  try {
    unzipSync(bytes, { filter: ({ name, originalSize }) => (sizes.set(name, originalSize), false) });
  } catch {
    throw new Unreadable(DAMAGED);
  }
  const slashed = (name: string): string => name.replaceAll("\\", "/");
  const wanted = wantedAmong([...sizes.keys()].map(slashed));
  return new Map([...sizes].filter(([name]) => wanted(slashed(name))));
}

export async function readZip(blob: Blob, remarks: Remark[], breathe: Breathe): Promise<TextFile[]> {
  if (blob.size > LIMIT.zip) throw new Unreadable(`A zip may be at most ${megabytes(LIMIT.zip)}.`);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const sizes = listed(bytes);
  const excess = sizes.size === 0 ? "The zip holds no notes or exports." : tooMuch([...sizes.values()]);
  if (excess) throw new Unreadable(excess);

  const files: TextFile[] = [];
  let overInflated: string | undefined;
  function inflate(file: UnzipFile): void {
    const claimed = sizes.get(file.name);
    if (claimed === undefined) return;
    sizes.delete(file.name);
    const fail = (what: string): void => void remarks.push({ file: file.name, kind: "failed", what });
    if (claimed > LIMIT.file) return fail(TOO_LARGE);
    // Starting a file that has no decoder throws, which would lose the whole zip.
    if (file.compression !== STORED && file.compression !== SmallFileInflate.compression)
      return fail("It is packed in an unknown way.");
    const content = new Uint8Array(claimed);
    let size = 0;
    let failed = false;
    file.ondata = (error, chunk, final) => {
      if (error && !failed) fail("It is damaged or encrypted.");
      if ((failed ||= Boolean(error))) return;
      if (size + chunk.length > claimed) return void (overInflated = file.name);
      content.set(chunk, size);
      size += chunk.length;
      if (final) files.push({ path: file.name, text: strFromU8(content.subarray(0, size)) });
    };
    file.start();
  }

  const zip = new Unzip(inflate);
  zip.register(SmallFileInflate);
  for (let done = 0; done < bytes.length; done += CHUNK_BYTES) {
    try {
      zip.push(bytes.subarray(done, done + CHUNK_BYTES), done + CHUNK_BYTES >= bytes.length);
    } catch {
      throw new Unreadable(DAMAGED);
    }
    if (overInflated)
      throw new Unreadable(
        `${overInflated} inflates to more than the zip says, so the zip is not to be trusted.`,
      );
    await breathe({ step: "Opening", done, total: bytes.length });
  }
  for (const file of sizes.keys())
    remarks.push({ file, kind: "failed", what: "The zip lists it but does not hold it." });
  return files;
}
