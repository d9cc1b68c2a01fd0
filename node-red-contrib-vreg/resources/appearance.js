// What the nodes have in common on the canvas.

export const appearance = {
  category: 'VReg',
  color: '#8fd3c7',
  /** @this {EditorNode} */
  labelStyle() {
    return this.name ? 'node_label_italic' : '';
  },
};
