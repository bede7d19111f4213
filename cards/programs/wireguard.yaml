version: 1
suite: wireguard
about: Configures WireGuard VPN tunnels and keys.
checked: "1.0.20210914"
operations: |
  0   wg show [<name>]  # shows tunnels
  3   wg showconf <name>  # shows a tunnel's private key
  3   wg show <name> private-key|preshared-keys|dump  # shows a tunnel's private keys
  1   wg genkey|genpsk|pubkey  # makes a new key
  3   wg set|setconf|addconf|syncconf <name>  # changes who may use a tunnel
  2ap wg-quick up|save <name>  # brings a tunnel up, or saves it
  3   wg-quick down <name>  # takes a tunnel down
  3   wg-quick strip <name>  # shows a tunnel's private key
  0x  wg  # shows tunnels
