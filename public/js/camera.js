// The device's camera, as an element.

/** A live view, which has the camera on for just as long as it is in the document. */
class CameraView extends HTMLElement {
  video = Object.assign(document.createElement("video"), { autoplay: true, muted: true, playsInline: true });
  /** @type {MediaStream | undefined} */
  stream;

  async connectedCallback() {
    const fail = () => this.dispatchEvent(new Event("error"));
    this.replaceChildren(this.video);
    try {
      this.video.srcObject = this.stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
      this.stream.getTracks().forEach((track) => (track.onended = fail));
    } catch {
      fail();
    }
    // It may have been closed while the browser was asking.
    if (!this.isConnected) this.disconnectedCallback();
  }

  disconnectedCallback() {
    this.stream?.getTracks().forEach((track) => track.stop());
  }

  /** Returns the square that it shows, in a list that is empty until it shows one. */
  async shoot() {
    const { videoWidth: width, videoHeight: height, readyState } = this.video;
    if (readyState < this.video.HAVE_CURRENT_DATA) return [];
    const side = Math.min(width, height);
    const canvas = new OffscreenCanvas(side, side);
    canvas.getContext("2d")?.drawImage(this.video, (side - width) / 2, (side - height) / 2);
    return [new File([await canvas.convertToBlob({ type: "image/jpeg" })], "camera.jpg")];
  }
}
customElements.define("camera-view", CameraView);
