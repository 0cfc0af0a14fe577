import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

export const KEY_PATTERN = /^[\w-]{22,64}$/;

export const KEY_SUBPROTOCOL_PREFIX = "key.";

/** A document's id is the hash of its key, so the server needs no accounts and no key table. */
export const documentId = (key: string): string => bytesToHex(sha256(utf8ToBytes(key)));
