/** A list of integers that grows, without the cost of an ordinary array. */
export class IntList {
  data = new Int32Array(256);
  length = 0;

  /** Makes room for `count` more, and gives the position of the first. */
  extend(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.data);
      this.data = larger;
    }
    return at;
  }
}
