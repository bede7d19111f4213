version: 1
program: nmap
about: Scans hosts and networks for open ports.
options: -p=<number> -oN|-oX|-oG|-oA=<file> -v -n -Pn -T4 --top-ports=<number>
operations: |
  2a  [-sV] [-sS] [-sT] [-sU] [-sn] [-A] [-O] <host>  # probes other machines' ports
  0   [-sV] [-sT] localhost|127.0.0.1  # lists this machine's open ports
  3   --script=*vuln*|*brute*|*exploit*|*dos*|intrusive <host>  # runs intrusive tests against a host
  3   0.0.0.0/0|*/8|*/16  # probes a very large network
