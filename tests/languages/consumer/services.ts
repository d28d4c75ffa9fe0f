// Uses a service by its subpath, with neither the DOM's types nor Node's.

import { Client } from "lamp-contract/services/lamp";

export const open = (transport: ConstructorParameters<typeof Client>[0]) => new Client(transport);
export const samples = (device: Client) => device.sample();
export const info = (device: Client) => device.info({ timeoutMs: 100 });
