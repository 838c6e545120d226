/** A place for secrets. Its methods reject only with a `Fault`. */
export interface KeyStore {
  get(id: string): Promise<string | undefined>
  set(id: string, key: string): Promise<void>
  delete(id: string): Promise<void>
}
