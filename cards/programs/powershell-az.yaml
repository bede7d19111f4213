version: 1
suite: powershell-az
about: Azure PowerShell cmdlets for resource groups, machines, storage, databases and key vaults.
options: -Name=<name> -ResourceGroupName=<name> -Location=<name> -VaultName=<name> -Force -Confirm -AsJob
dry_run: -WhatIf
operations: |
  0   Get-AzContext|Get-AzSubscription|Get-AzResource|Get-AzResourceGroup|Get-AzVM|Get-AzDisk|Get-AzWebApp|Get-AzAksCluster|Get-AzStorageAccount|Get-AzStorageBlob|Get-AzStorageContainer|Get-AzSqlServer|Get-AzSqlDatabase|Get-AzKeyVault|Get-AzKeyVaultSecret|Get-AzRoleAssignment|Get-AzADUser|Get-AzVirtualNetwork|Get-AzNetworkSecurityGroup|Get-AzActivityLog|Test-AzResourceGroupDeployment [<name>]  # shows Azure resources
  1   Connect-AzAccount|Disconnect-AzAccount|Set-AzContext|Select-AzSubscription|Get-AzStorageBlobContent|Import-AzAksCredential [<name>]  # signs in, picks a subscription or downloads
  3   Get-AzAccessToken|Get-AzStorageAccountKey|Get-AzCosmosDBAccountKey|Get-AzRedisCacheKey|Get-AzWebAppPublishingProfile|New-AzStorageAccountSASToken|New-AzStorageBlobSASToken  # shows a key or token
  3   Get-AzKeyVaultSecret -AsPlainText  # shows a secret
  2p  New-AzResourceGroup|New-AzVM|New-AzWebApp|New-AzStorageAccount|New-AzStorageContainer|New-AzSqlDatabase|New-AzKeyVault|New-AzVirtualNetwork|New-AzAksCluster|New-AzSnapshot  # creates a resource
  2p  New-AzResourceGroupDeployment|New-AzSubscriptionDeployment|New-AzDeployment|Publish-AzWebApp|Switch-AzWebAppSlot [-TemplateFile=<file>]  # deploys to Azure
  4d  New-AzResourceGroupDeployment -Mode=Complete  # deploys, and deletes every resource that the template lacks
  2p  Start-AzVM|Stop-AzVM|Restart-AzVM|Start-AzWebApp|Stop-AzWebApp|Restart-AzWebApp  # starts, stops or restarts a resource
  2p  Update-AzVM|Set-AzWebApp|Set-AzSqlDatabase|Set-AzStorageAccount|Set-AzKeyVaultSecret|Set-AzStorageBlobContent|Update-AzTag  # changes a resource
  3   New-AzRoleAssignment|Remove-AzRoleAssignment|Set-AzKeyVaultAccessPolicy|New-AzADServicePrincipal|New-AzADAppCredential|New-AzSqlServerFirewallRule|Set-AzNetworkSecurityGroup|New-AzStorageAccountKey|Remove-AzResourceLock  # changes access to resources
  3   Invoke-AzVMRunCommand  # runs a script on a machine as its administrator
  4   Set-AzStorageContainerAcl -Permission=Blob|Container  # makes a container's data public
  3d  Remove-AzResource|Remove-AzVM|Remove-AzDisk|Remove-AzSnapshot|Remove-AzWebApp|Remove-AzFunctionApp|Remove-AzStorageBlob|Remove-AzVirtualNetwork|Remove-AzKeyVaultSecret|Remove-AzKeyVaultKey|Remove-AzADUser|Remove-AzADApplication [<name>]  # deletes a resource
  4d  Remove-AzResourceGroup [<name>]  # deletes a resource group and all that is in it
  4d  Remove-AzStorageAccount|Remove-AzStorageContainer|Remove-AzSqlServer|Remove-AzSqlDatabase|Remove-AzCosmosDBAccount|Remove-AzAksCluster|Remove-AzKeyVault|Remove-AzRecoveryServicesVault|Remove-AzDnsZone [<name>]  # deletes a store or cluster and all that is in it
