// One gateway in the sidebar.

import { smallButton } from '../elements.js';
import { ask } from '../question.js';
import { actionButton, change } from './actions.js';
import { Row } from './row.js';
import { lookOfGateway } from './states.js';
import { ago, dateOf } from './words.js';

/** @import { Gateway, Owner } from './listing' */

export class GatewayRow extends Row {
  /**
   * @param {Gateway} gateway
   * @param {Owner} owner
   */
  constructor({ hubId: hub, name, link, route }, owner) {
    super();
    const forget = async () => {
      const effects = [
        'Its devices stay listed.',
        'It comes back with its next status, and that includes one which the broker retains.',
      ];
      if (!(await ask(`Forget the gateway ${name}?`, effects, ['Forget it']))) return;
      await change('forget-gateway', { hub, link, route });
      owner.refresh();
    };
    this.buttons.append(
      smallButton('Show its devices', () => owner.find('', name)),
      actionButton('Forget', forget),
    );
  }

  /**
   * @param {Gateway} gateway
   * @param {number} now By the runtime's clock.
   */
  update(gateway, now) {
    const { name, link, online, since, brokerLost, known, reached } = gateway;
    const look = lookOfGateway(gateway);
    this.showLine(name, look, online || brokerLost ? '' : ago(now - since));
    this.showFacts(look.advice ?? '', {
      Status: `${online ? 'online' : 'offline'} since ${dateOf(since)}`,
      Devices: known ? `${reached.toLocaleString()} of ${known.toLocaleString()} online` : 'none',
      Link: link,
    });
  }
}
