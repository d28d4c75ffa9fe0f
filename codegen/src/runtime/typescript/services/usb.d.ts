import type { Bytes } from "../api.js";
import type { PacketTransport } from "./api.js";

/** The members of WebUSB's `USBDevice` that `openUsb` uses. */
export interface UsbDevice {
  readonly configurations: readonly { readonly configurationValue: number }[];
  readonly configuration?:
    | {
        readonly interfaces: readonly {
          readonly interfaceNumber: number;
          readonly alternate: {
            readonly interfaceClass: number;
            readonly endpoints: readonly {
              readonly endpointNumber: number;
              readonly direction: string;
              readonly type: string;
              readonly packetSize: number;
            }[];
          };
        }[];
      }
    | null
    | undefined;
  open(): Promise<void>;
  close(): Promise<void>;
  selectConfiguration(configurationValue: number): Promise<void>;
  claimInterface(interfaceNumber: number): Promise<void>;
  clearHalt(direction: "in" | "out", endpointNumber: number): Promise<void>;
  transferIn(
    endpointNumber: number,
    length: number,
  ): Promise<{ readonly status?: string | undefined; readonly data?: DataView | null | undefined }>;
  transferOut(
    endpointNumber: number,
    data: Bytes,
  ): Promise<{ readonly status: string; readonly bytesWritten: number }>;
}

/**
 * Opens a WebUSB device, and returns a transport that sends each frame as one bulk transfer. Closing
 * the transport, or its client, closes the device.
 *
 * @param options `interfaceNumber` chooses the interface. The default is the first of the vendor
 * class (FF) that has a bulk endpoint in each direction.
 */
export function openUsb(
  device: UsbDevice,
  options?: { interfaceNumber?: number | undefined },
): Promise<PacketTransport>;
