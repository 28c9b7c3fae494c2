// A ticket is its bytes in hexadecimal, as recordings and the other languages write it.

import { TicketLayout } from "./abi.js";
import type { Native } from "./native.js";
import { runtime } from "./runtime.js";
import type { Ticket } from "./types.js";

const DIGITS = Array.from("0123456789abcdef", (digit) => digit.charCodeAt(0));
/** For each character code, its value as a digit, or -1. */
const VALUES = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(code));
const codes = new Array<number>(2 * TicketLayout.Size).fill(0);

/** @internal */
export function readTicket({ bytes }: Native, address: number): Ticket {
  for (let index = 0; index < codes.length; index += 2) {
    const byte = bytes[address++] ?? 0;
    codes[index] = DIGITS[byte >> 4] ?? 0;
    codes[index + 1] = DIGITS[byte & 15] ?? 0;
  }
  return String.fromCharCode.apply(undefined, codes) as Ticket;
}

/**
 * Returns the address.
 * @internal
 */
export function writeTicket(native: Native, ticket: Ticket, address = native.argument): number {
  let invalid = typeof ticket === "string" && ticket.length === codes.length ? 0 : -1;
  for (let index = 0; invalid >= 0 && index < codes.length; index += 2) {
    const byte = ((VALUES[ticket.charCodeAt(index)] ?? -1) << 4) | (VALUES[ticket.charCodeAt(index + 1)] ?? -1);
    native.bytes[address + index / 2] = invalid = byte;
  }
  if (invalid < 0) throw new TypeError(`${JSON.stringify(ticket)} is not a ticket; pass an order's \`ticket\``);
  return address;
}

/** A ticket's number for logs, as `wave run` prints it. */
export function ticketNumber(ticket: Ticket): number {
  const native = runtime();
  native.check(native.call.wavesmith_ticket_number(writeTicket(native, ticket), native.out));
  return native.u64(native.out);
}
