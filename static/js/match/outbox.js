// @ts-check
// The player's last command, held until the server answers, so that a lost connection cannot swallow it.

/** @typedef {{type: string, [field: string]: unknown}} Command */

export class Outbox {
  /** @type {{command: Command, version: number} | null} */
  #held = null;

  /** @param {{send(command: Command): void}} socket */
  constructor(socket) {
    this.socket = socket;
  }

  /** The type of the command that is on its way, if one is. */
  get waiting() {
    return this.#held?.command.type;
  }

  /**
   * A second press before the answer is not a second command, and nothing follows a resignation.
   * @param {Command} command
   * @param {number} version Of the state that the player was looking at.
   */
  send(command, version) {
    if (this.waiting === command.type || this.waiting === "resign") return;
    this.#held = { command, version };
    this.socket.send(command);
  }

  /**
   * A resignation holds until the game is over. Anything else was meant for one state alone.
   * @param {{version: number, status: string}} state
   * @param {boolean} isFirst Whether it is the first on a new connection.
   */
  hearState({ version, status }, isFirst) {
    if (!this.#held) return;
    const stillApplies = this.waiting === "resign" ? status === "playing" : version === this.#held.version;
    if (!stillApplies) this.clear();
    else if (isFirst) this.socket.send(this.#held.command);
  }

  clear() {
    this.#held = null;
  }
}
