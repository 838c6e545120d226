const key = 'troupe.token'

/** Takes the token, or a ticket for it, out of the address; after that this browser remembers it. */
async function logIn(): Promise<string> {
  const given = new URLSearchParams(location.hash.slice(1))
  const ticket = given.get('ticket')
  let token = given.get('token')
  if (token || ticket) history.replaceState(null, '', location.pathname)
  if (ticket) {
    const response = await fetch('/login/token', { method: 'POST', headers: { authorization: `Ticket ${ticket}` } })
    if (response.ok) token = await response.json()
  }
  if (token) localStorage.setItem(key, token)
  return localStorage.getItem(key) ?? ''
}

export const token: Promise<string> = logIn()

// Pasting a new address into an open tab changes only its fragment.
addEventListener('hashchange', () => /^#(token|ticket)=/.test(location.hash) && location.reload())
