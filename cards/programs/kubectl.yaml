version: 1
program: kubectl
about: Reads and changes the workloads, settings and nodes of a Kubernetes cluster.
aliases: [k, kubecolor, microk8s kubectl, k3s kubectl, microk8s.kubectl]
options: -n|--namespace=<env> --context=<env> --cluster=<env> --kubeconfig=<file> --user=<user> --as=<user> --server=<url> --token=<id> --request-timeout=<number> -o|--output=<name> -l|--selector=<pair> --field-selector=<pair> -c|--container=<name> --timeout=<number> -v=<number>
dry_run: --dry-run=client|server
checked: "1.33"
operations: |
  0   get [-A|--all-namespaces] [-w|--watch] [--show-labels] [--sort-by=<name>] [--no-headers] [<name>]  # lists or shows resources
  3   get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret|*,secrets|*,secrets,* -o|--output=yaml|json|jsonpath*|go-template*|template*|custom-columns* [-A] [<name>]  # shows the values of secrets
  3   get secret|secrets|secret/* --template=<text> [<name>]  # shows the values of secrets
  3   view-secret <name>  # shows the values of a secret
  0   describe|explain|top|events|wait [-A] [--for=<name>] [<name>]  # shows the state of resources
  0   logs [-f|--follow] [-p|--previous] [--tail=<number>] [--since=<name>] [--all-containers] [<name>]  # shows a pod's log
  0   version|cluster-info|api-resources|api-versions|completion|options|plugin [--client] [<name>]  # shows facts about the cluster
  0   diff|kustomize [-f=<file>] [-k=<dir>] [<dir>]  # shows manifests or what would change
  0   auth can-i|whoami [--list] [<name>]  # shows what the user may do
  3   auth reconcile [-f=<file>]  # changes who may do what
  0   config view|current-context|get-contexts|get-clusters|get-users [--minify] [<name>]  # shows the client's settings
  3   config view --raw|--flatten [--minify]  # shows the cluster credentials
  1   config use-context|use|set-context|set-cluster|set-credentials|set|unset|rename-context [--current] [<name>]  # changes the client's settings
  2d  config delete-context|delete-cluster|delete-user <name>  # forgets a cluster or its credentials
  2p  apply|create [-f|--filename=<file>] [-k|--kustomize=<dir>] [-R] [--server-side] [<name>]  # creates or updates resources
  3d  apply --prune [-f=<file>] [--all]  # applies manifests and deletes the resources that are not in them
  3d  apply|replace --force [-f=<file>]  # deletes resources and makes them anew
  0   apply view-last-applied <name>  # shows the last applied manifest
  2p  create secret|configmap|cm [--from-literal=<pair>] [--from-file=<file>] <name>  # stores a secret or settings
  3   create token <name>  # issues a token for a service account
  3   create rolebinding|clusterrolebinding [--role=<name>] [--clusterrole=<name>] [--user=<user>] <name>  # grants access to the cluster
  4   create clusterrolebinding --clusterrole=cluster-admin <name>  # grants full control of the cluster
  2p  replace|patch|edit|set|label|annotate|autoscale [-f=<file>] [-p|--patch=<text>] [--type=<name>] [--overwrite] [<name>]  # changes a resource
  2p  run [--image=<image>] [--rm] [-i] [-t] [--restart=<name>] <name>  # starts a pod
  3   run --privileged [--image=<image>] <name>  # starts a pod with full power over its node
  2p  expose [--port=<number>] <name>  # creates a service
  3   expose --type=LoadBalancer|NodePort <name>  # opens a workload to outside traffic
  2p  scale [--replicas=<number>] <name>  # changes the number of replicas
  0   rollout status|history <name>  # shows a rollout
  2p  rollout restart|undo|pause|resume [--to-revision=<number>] <name>  # restarts, pauses or rolls back a workload
  1x  exec|attach [-i] [-t] <name>  # joins a pod
  1   port-forward|proxy [--port=<number>] [<name>]  # opens a local tunnel to the cluster
  3   port-forward|proxy --address=0.0.0.0 [<name>]  # opens a tunnel into the cluster for the whole network
  2p  cp <file> <file>  # copies files to or from a pod
  2p  debug [--image=<image>] [-i] [-t] <name>  # adds a debugging container
  3   debug node/* [--image=<image>]  # opens a shell with access to a node's files
  3d  delete [--force] [--grace-period=<number>] [--ignore-not-found] [<name>]  # deletes resources
  3d  delete -f|--filename|-k|--kustomize=<file>  # deletes every resource in the manifests
  2p  delete pod|pods|po|pod/*|job|jobs|job/* [<name>]  # deletes a pod or job
  3d  delete pod|pods|po|job|jobs --all  # deletes every pod or job in the namespace
  3d  delete pod|pods|po --force [--grace-period=<number>] [<name>]  # removes a pod without waiting for it to stop
  4d  delete --all [<name>]  # deletes every resource of a kind
  3d  delete pod|pods|po|job|jobs --all --force  # kills every pod or job in the namespace
  4d  delete -A|--all-namespaces [<name>]  # deletes resources in every namespace
  4d  delete namespace|namespaces|ns|namespace/*|ns/* [<name>]  # deletes a namespace and all that is in it
  4d  delete crd|crds|customresourcedefinition|customresourcedefinitions|crd/* [<name>]  # deletes a resource type and every object of it
  3d  delete pvc|pv|persistentvolumeclaim|persistentvolumeclaims|persistentvolume|pvc/*|pv/* <name>  # deletes a volume and its data
  3d  delete node|nodes|no <name>  # removes a node from the cluster
  2p  cordon|uncordon|taint [<name>]  # changes what may run on a node
  3   drain [--ignore-daemonsets] [--force] [--delete-emptydir-data] <name>  # evicts every pod from a node
  3   certificate approve|deny <name>  # decides a request for cluster credentials
  2p  create deployment|deploy|job|cronjob|cj|service|svc|ingress|namespace|ns|serviceaccount|sa|quota|poddisruptionbudget|pdb|priorityclass|role|clusterrole [--image=<image>] [--from=<name>] <name>  # creates a resource
  2p  set image|env|resources|selector|serviceaccount <name> [<pair>]  # changes a workload, which restarts its pods
  0   set env --list <name>  # lists a workload's variables
  3   set subject <name>  # changes who holds a role
  3d  delete pod/*|job/* pvc/*|pv/*|deploy*/*|statefulset*/*|sts/*|svc/*|service*/*|secret*/*|configmap*/*|cm/*  # deletes several resources
  3d  delete deployment|deployments|deploy|statefulset|statefulsets|sts|daemonset|ds|cronjob|service|svc|ingress <name>  # deletes a workload or the route to it
  3d  delete secret|secrets|configmap|cm <name>  # deletes a secret or settings
  3   taint <name> <name> *:NoExecute  # evicts the pods of a node
  3   scale --replicas=0  # stops every replica of a workload
  3   scale --replicas=0 <name>  # stops every replica of a workload
  3   label <name> <name> pod-security.kubernetes.io/enforce=privileged|pod-security.kubernetes.io/enforce-  # lets a namespace's pods take over their nodes
  3   patch|edit|replace validatingwebhookconfiguration*|mutatingwebhookconfiguration*|clusterrole|clusterrolebinding*|rolebinding*|role|networkpolicy|netpol [<name>]  # changes who may do what in the cluster
  3d  patch -p|--patch=*finalizers* [<name>]  # removes the protection that holds a deletion back
  3   patch -p|--patch=*replicas":0*|*LoadBalancer*|*privileged*true*|*ReclaimPolicy*Delete* [<name>]  # stops, exposes or unprotects a resource
  3   create service|svc loadbalancer|nodeport <name>  # opens a workload to outside traffic
  3   get --raw=*secrets*  # shows the values of secrets
  3   edit secret|secrets|secret/* [<name>]  # shows and changes the values of a secret
  4d  delete pvc|pv|persistentvolumeclaim|persistentvolumeclaims -l|--selector=<pair>  # deletes every matching volume with its data
  3d  delete pod,*|pods,*|job,*|jobs,*|all  # deletes resources of several kinds
  3   proxy --disable-filter  # opens the cluster's API to any request
  1   cp *:* <file>  # copies files from a pod
  3   cp *:*secret*|*:*.env|*:*.key|*:*.pem <file>  # copies secrets from a pod
  1   ctx|ns [<env>]  # picks a context or namespace
  1   krew [<name>]  # manages plugins
  0   argo rollouts get|list|status [<name>]  # shows a rollout
  2p  argo rollouts promote|abort|undo|retry|restart|pause|set <name>  # steers a rollout
  0   tree|neat|images|get-all|lineage|who-can|access-matrix|resource-capacity|df-pv|stern [<name>] [<name>]  # shows resources through a plugin
  3   node-shell [<name>]  # opens a root shell on a node
  0   get secret|secrets|secret/* -o|--output=name|wide [-A] [<name>]  # lists secrets without their values
  0   cnpg status|logs|report [<name>]  # shows a PostgreSQL cluster
  2p  cnpg promote|restart|reload|backup|hibernate|fencing <name>  # steers a PostgreSQL cluster
  4d  cnpg destroy <name>  # deletes a PostgreSQL instance and its volumes
