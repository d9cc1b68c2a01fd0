import type { Node, NodeAPI, NodeDef } from 'node-red';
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
}

/** Any node can put anything in a message. */
export type Message = Record<string, any>;

export type Settings = NodeDef & Record<string, any>;

export interface HubCredentials {
  secret?: string;
  keys?: string;
}

export type HubNode = Node<HubCredentials> & { host: HubHost };
export type { Node };
