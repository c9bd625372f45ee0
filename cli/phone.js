// What `jostle serve --phone` adds: a certificate, this computer's addresses, and a QR code.
import { networkInterfaces } from "node:os";

const VIRTUAL_INTERFACE =
  /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|utun|tun|wg|tailscale|zt)|vmware|virtualbox/i;

/** IPv4 addresses, the one that a phone is likeliest to reach first. */
export function lanAddresses(interfaces = networkInterfaces()) {
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, entries]) => entries ?? [])
    .filter(
      ({ family, internal, address }) =>
        family === "IPv4" && !internal && !address.startsWith("169.254."),
    )
    .map(({ address }) => address);
}

/**
 * Made anew on each start, and never written to disk.
 * @param {string[]} addresses
 */
export async function selfSignedCertificate(addresses) {
  const { generate } = await import("selfsigned");
  /** @type {{ type: 2 | 7, value?: string, ip?: string }[]} In X.509, 2 is a host name and 7 an address. */
  const altNames = [{ type: 2, value: "localhost" }];
  for (const ip of ["127.0.0.1", ...addresses]) altNames.push({ type: 7, ip });
  const made = await generate([{ name: "commonName", value: "Jostle" }], {
    keyType: "ec",
    algorithm: "sha256",
    // From yesterday, in case the phone's clock is behind.
    notBeforeDate: new Date(Date.now() - 86_400_000),
    extensions: [
      { name: "extKeyUsage", serverAuth: true },
      { name: "subjectAltName", altNames },
    ],
  });
  return { key: made.private, cert: made.cert };
}

/**
 * @param {string[]} addresses
 * @param {number} port
 */
export async function phoneInstructions(addresses, port) {
  const [first, ...others] = addresses.map((address) => `https://${address}:${port}/`);
  if (!first)
    return "\nThis computer is on no network, so no phone can reach it. Join the phone's Wi-Fi and start again.";
  const { renderUnicodeCompact } = await import("uqr");
  let code = renderUnicodeCompact(first, { border: 2 });
  // The blocks are the code's light parts, so a light terminal would show it inverted.
  if (process.stdout.isTTY) code = code.replace(/^.+$/gm, "\x1b[97;40m$&\x1b[0m");
  return [
    `\n${code}\n`,
    `On a phone on the same network, scan the code or open ${first}`,
    ...others.map((url) => `  or ${url}`),
    "The browser will warn that the certificate is self-signed: choose to go on to the site.",
  ].join("\n");
}
