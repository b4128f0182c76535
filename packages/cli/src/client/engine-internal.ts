// A build's generated entry imports loaders and plugins through this file.
export * from '@copra/cc/internal';
