// A build's generated entry imports `cc` through this file, wherever Copra is installed.
export * from '@copra/cc';
