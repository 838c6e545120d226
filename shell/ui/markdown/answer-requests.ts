/** The worker's side of a `Background`. */
export function answerRequests<Request, Answer>(work: (request: Request) => Promise<Answer>): void {
  self.onmessage = async ({ data }) => postMessage(await work(data).catch(() => undefined))
}
