// The Devices sidebar of an open editor.
'use strict';

class Sidebar {
  #editor;

  /** Opens the editor too. */
  static async of(editor) {
    await editor.open('/', { width: 1280, height: 860 });
    const sidebar = new Sidebar();
    sidebar.#editor = editor;
    sidebar.root = await editor.sidebar('vreg-devices', '.vreg-sidebar');
    return sidebar;
  }

  row(id) {
    const has = this.#editor.page.locator(`.vreg-id:text-is("${id}")`);
    return this.root.locator('.vreg-device', { has });
  }

  async toggle(id) {
    await this.row(id).locator('summary').click();
    return this.row(id);
  }

  register(id, name) {
    const has = this.#editor.page.locator(`.vreg-name:text-is("${name}")`);
    return this.row(id).locator('.vreg-register', { has });
  }

  says(text) {
    return this.root.getByText(text).filter({ visible: true }).first().waitFor();
  }

  press(name, within = this.root) {
    return within.getByRole('button', { name, exact: true }).click();
  }

  /** Answers the question that a button has asked. */
  async answer(name) {
    const question = this.#editor.page.locator('.red-ui-notification-warning');
    await this.press(name, question);
    await question.waitFor({ state: 'detached' });
  }

  /** The ids that a click on a count lists. */
  async filter(count) {
    await this.press(count);
    await this.root.getByRole('button', { name: count, exact: true, pressed: true }).waitFor();
    return this.ids();
  }

  ids() {
    return this.root.locator('.vreg-id').allTextContents();
  }

  async resize(width) {
    const { page } = this.#editor;
    const grip = await page.locator('#red-ui-sidebar-separator').boundingBox();
    const now = (await this.root.boundingBox()).width;
    await page.mouse.move(grip.x + 3, 700);
    await page.mouse.down();
    await page.mouse.move(grip.x + 3 + now - width, 700, { steps: 3 });
    await page.mouse.up();
  }

  /** Its parts that reach past its sides. */
  cutOff() {
    return this.root.evaluate((sidebar) => {
      const { left, right } = sidebar.getBoundingClientRect();
      return [...sidebar.querySelectorAll('*')]
        .filter((part) => {
          const box = part.getBoundingClientRect();
          return part.checkVisibility() && box.width > 0 && (box.left < left || box.right > right);
        })
        .map((part) => part.outerHTML.slice(0, 80));
    });
  }

  picture(name) {
    return this.#editor.picture(name, this.#editor.page.locator('#red-ui-sidebar'));
  }
}

module.exports = { Sidebar };
