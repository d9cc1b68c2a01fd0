import type { Node as RedNode, NodeAPI, NodeDef } from 'node-red';
import type { HubHost } from './hub-host';

/** Node-RED's published types lack the hooks, and the test helper does not supply them. */
export type Red = Omit<NodeAPI, 'hooks'> & {
  hooks?: {
    add(id: string, hook: (event: HookEvent) => false | undefined): void;
    remove(id: string): void;
  };
};

export interface HookEvent {
  msg: Message;
  destination: { id: string };
  /** Whether the same message is also going elsewhere. */
  cloneMessage?: boolean;
}

/** Any node can put anything in a message. */
export type Message = Record<string, any>;

export type Settings = NodeDef & Record<string, any>;

export interface HubCredentials {
  secret?: string;
  keys?: string;
}

/** With the wires, which the published types lack. */
export type Node<Credentials extends {} = {}> = RedNode<Credentials> & { wires?: string[][] };

export type HubNode = Node<HubCredentials> & { host: HubHost };

export type EncodeNode = Node & {
  host: HubHost | undefined;
  /** Sends a result, and with a `request` also ends that, as an error if it failed. */
  give(result: Message, request?: Message, done?: (error?: Error) => void): void;
  /** Gives a `refused` result to a write that never reached it. */
  refuse(msg: Message, reason: string): void;
};
